from spit.cli import main

main()
