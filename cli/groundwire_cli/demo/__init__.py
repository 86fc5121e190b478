"""The samples of `groundwire demo`. Everything in them is invented."""
