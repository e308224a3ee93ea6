from termserver.cli import main

main(prog_name="termserver")
