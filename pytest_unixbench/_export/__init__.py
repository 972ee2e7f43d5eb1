"""Write our challenges in another format."""
