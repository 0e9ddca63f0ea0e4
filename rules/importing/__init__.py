"""Files and pasted text become draft books and sheets. No Django."""
