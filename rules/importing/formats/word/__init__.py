"""Word documents. Mammoth reads them, once `styles` and `labels` have spelt out what it ignores."""
