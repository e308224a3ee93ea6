"""One reader per format: files in, `termserver.content.Content` out."""
