"""The other ways to fit: each is a `Method`, with its front doors."""
