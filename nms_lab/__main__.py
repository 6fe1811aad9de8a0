from nms_lab.cli import main

raise SystemExit(main())
