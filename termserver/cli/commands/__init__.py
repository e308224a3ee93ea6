"""One module per group of commands. They import what is slow to import only when they run."""
