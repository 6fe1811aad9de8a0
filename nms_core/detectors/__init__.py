"""Running a user's model to get its raw predictions."""

# The torchvision detector's weights. Here, so that a page can say it without importing torch.
DOWNLOAD_MEGABYTES = 14
