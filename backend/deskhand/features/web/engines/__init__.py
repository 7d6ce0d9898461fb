"""What each search service is asked, and how its answer is read."""
