"""Reading, storing and reporting on played games."""
