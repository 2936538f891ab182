"""Map files from other tools, read into places and written from them."""
