"""What a daily run learns, with the stored model held."""
