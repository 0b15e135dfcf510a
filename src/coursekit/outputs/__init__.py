"""What readers get: the site, the PDFs, the notebooks, the scripts and the wheel."""
