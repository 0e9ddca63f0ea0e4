"""The parts that a rule's text is made of: blocks, sentences, tables and quoted words."""
