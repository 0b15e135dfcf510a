"""What fails the build when a page is wrong, or could become so unnoticed."""
