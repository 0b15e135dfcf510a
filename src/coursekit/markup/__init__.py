"""The directives and roles that pages are written with (see AUTHORING.md)."""
