"""The console for staff: static files that call the public API."""
