"""The event as JSON, made of what a site stores: to and from the model."""
