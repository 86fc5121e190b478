"""Where each file of a Docusaurus site is served, and its place in the book."""
