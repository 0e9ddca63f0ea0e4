"""Finding rules by what people type. Nothing here knows where the index is kept."""
