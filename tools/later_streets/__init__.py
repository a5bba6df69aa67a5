"""Fits what later streets are worth where a multiway solve stops."""
