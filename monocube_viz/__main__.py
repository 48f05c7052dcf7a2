from monocube_viz.cli import main

if __name__ == "__main__":
    main()
