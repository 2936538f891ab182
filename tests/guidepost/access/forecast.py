from tests.guidepost.access import GUIDE

ACCESS = {
    "forecast": ("campaign fight", GUIDE, GUIDE, {"press": "stop"}),
    "sample-fight": ("campaign fight", GUIDE, GUIDE, {}),
    "forecast-adventure": ("campaign hall", GUIDE, GUIDE, {"press": "stop"}),
}
