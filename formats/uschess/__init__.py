"""The US Chess rating report: three dBase files in format 2C."""
