"""Other products' protocols, each a translation onto the one answer policy."""
