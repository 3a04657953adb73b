"""What every page needs and no game owns: templates, language, static files, headers."""
