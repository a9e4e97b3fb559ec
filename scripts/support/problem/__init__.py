"""What a problem is: its cases, known solutions, mutants and statements."""
