"""Pages, and the posts that they make."""
