"""The gateway: search, chat and administration over HTTP."""
