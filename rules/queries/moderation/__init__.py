"""What can be reported, and what moderators read."""
