"""The evidence of each kind of certificate, as frozen data. The fields of a class are the keys of its JSON object."""
