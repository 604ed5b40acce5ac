from cuda_lint import main

main()
