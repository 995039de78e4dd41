"""A pytest plug-in that prints each article named by a collected test, with that test."""


def pytest_collection_finish(session):
    for item in session.items:
        for mark in item.iter_markers("article"):
            for citation in mark.args:
                print(f"\narticle\t{citation}\t{item.nodeid}")
