from clara.app.cli import main

main()
