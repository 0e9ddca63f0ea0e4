"""Statuses, reviews, timelines and queues."""
