"""Adding and correcting books and their editions."""
