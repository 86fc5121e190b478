"""Small trained heads on the multilingual encoder, with the examples that they learnt from."""
