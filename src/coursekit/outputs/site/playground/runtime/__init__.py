"""Runs in the browser, under another name: it imports only NumPy, thalweg and its own modules."""
