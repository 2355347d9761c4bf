"""The Siamese RCNN of Yang, Ke, Yu and Yang: as published, and as a bot distils and teaches it."""
