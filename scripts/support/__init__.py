"""What the scripts share. Each line uses only the lines above it.

*.py        errors, text, the terminal, files, the workspace, and what generators import
sentences/  all that we say to a student
run/        builds one program, and runs it once
problem/    what a problem is
judging/    whether an output is right
diagnosis/  where a wrong program goes wrong
stress/     the search for an input that a solution gets wrong
classroom/  from a class's hand-in to its marks
bundle/     a crate and its libraries as one file
packages/   a problem for a course's judge
benchmark/  how fast our programs are
"""
