"""Results as text, embeds, buttons and the picture."""
