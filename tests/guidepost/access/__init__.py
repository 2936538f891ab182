"""Who may open each URL: one module for each part of the site.

A module's ACCESS maps a route's name to: the parts of the scene that fill its path, the statuses of GET and
of POST, and what is posted. Its `parts(cast, scene)`, if it has one, gives more parts of the scene.
"""

IN = "to the sign-in page"
#               guide owner other stranger anonymous
EVERYONE = (200, 200, 200, 200, 200)
EVERYONE_LED_ON = (302, 302, 302, 302, 302)
NOBODY = (404, 404, 404, 404, 404)
WRONG_METHOD = (405, 405, 405, 405, 405)
MEMBERS = (200, 200, 200, 404, IN)
MEMBERS_DO = (302, 302, 302, 404, IN)
OWNER_DOES = (302, 302, 403, 404, IN)
GUIDE = (200, 403, 403, 404, IN)
GUIDE_DOES = (302, 403, 403, 404, IN)
