"""The PostgreSQL server that termserver runs for users who give it no URL."""
