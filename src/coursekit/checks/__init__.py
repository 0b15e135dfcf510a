"""What fails the build when a page is wrong."""
