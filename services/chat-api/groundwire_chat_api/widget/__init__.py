"""The chat widget that a site embeds, and a page on which to try it."""
