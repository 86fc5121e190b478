"""From two versions of a watched document to an alert, if a rule really changed."""
