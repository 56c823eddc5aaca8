"""Which parameters are never larger than which, and by how much they can differ."""
