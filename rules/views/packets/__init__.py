"""Event packets: assembling, publishing, reading and taking them away."""
