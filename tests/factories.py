import factory
from factory.django import DjangoModelFactory, Password

from campaigns.models import Campaign, Invite, Membership, User

PASSWORD = "a long walk on the salt road"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"user{n}")
    password = Password(PASSWORD)


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = factory.Sequence(lambda n: f"Campaign {n}")


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)


class InviteFactory(DjangoModelFactory):
    class Meta:
        model = Invite

    campaign = factory.SubFactory(CampaignFactory)
