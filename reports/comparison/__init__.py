"""The findings of a comparison of rule variants."""
