"""From a classified mention to its alert."""
