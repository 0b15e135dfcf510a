"""The HTML site: its theme, its search, and what runs in the reader's browser."""
