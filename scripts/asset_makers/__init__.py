"""Makes the sample meshes and bitmaps in assets/."""
