"""The book's rules in our own words, what we decided where it is silent, and what we added."""

BOOK = {
    "Attributes": {
        "Rolls": "A d20 and its modifiers succeed if they reach the DC.",
        "Body": "Adds to Fortitude and to melee attacks.",
        "Agility": "Adds to Reflex, to ranged attacks and to Initiative.",
        "Mind": "Adds to special attacks and to Perception.",
        "Awareness and Wits": "Awareness adds to Perception, and Wits to Initiative.",
        "Precision": "How many exploit dice are rolled.",
        "Endurance and Fortune": "The vigor rolls, and the luck rolls, that can be made in a day.",
        "Defences": "Fortitude, Reflex and Will are each 10, an attribute and any gear. Most attacks meet "
        "Reflex.",
    },
    "Fighting": {
        "Initiative": "All roll d20 + Wits + Agility, and take turns from the highest down.",
        "Caught unaware": "Whoever fails the Perception check at the start has no standard action in their "
        "first turn. The usual DC is 10.",
        "A turn": "One standard action and one secondary action.",
        "Expose": "An attack that reaches its Expose number leaves the target exposed until the attacker’s "
        "next turn.",
        "Exploit": "A hit on an exposed target adds as many of the weapon’s exploit dice as the attacker has "
        "Precision.",
        "Shielded": "The shielded are neither exposed nor exploited.",
        "Flanking": "+2 when an ally and you make a right angle or wider about the target.",
        "Firing into melee": "−2 on a ranged attack at someone who is in melee with an ally, unless you "
        "flank.",
        "Posture": "Melee attacks take +2 on the crouched and +4 on the prone; ranged ones −2 and −4. The "
        "prone are exposed to melee. The crouched move at half Speed and cannot sprint; the prone can only "
        "step.",
        "Concealment": "−2 if partial and −4 if complete. The concealed are shielded.",
        "Attacks of opportunity": "Leaving a square beside an enemy who has a melee weapon allows that enemy "
        "a secondary attack. A 5 ft step does not.",
    },
    "Hit Points and luck": {
        "Falling": "Below 0 HP you are unconscious, and below −10 dead.",
        "Second Wind": "When about to fall, spend 1 Endurance on a smaller vigor roll. Your next turn has no "
        "standard action.",
        "Luck": "Spend 1 Fortune to add your Luck die to an attack, a vigor roll, or a defence against one "
        "attack.",
    },
}

RULINGS = {
    "numbers": {
        "What an attack adds": "Body in melee, Agility at range and Mind if special, then its own bonus. "
        "Kinetic Blast is ranged, but adds Mind. Special attacks ignore posture, flanking and firing into "
        "melee.",
        "A weapon’s Special": "It is a mode of that weapon, with only its own traits. So is the GunBlade’s "
        "gun.",
        "Natural rolls": "A 1 always misses. A 20 is nothing special.",
        "Armour": "It comes off each hit’s total, after armour pen. Temporary HP go next.",
        "Condition damage": "It ignores armour and temporary HP. So does damage entered by hand.",
        "Resist rolls": "A d20 at the end of the sufferer’s turn, passed on 10.",
        "The edges of falling": "At 0 HP you are up, and at −10 alive. Healing starts from the negative "
        "number. Falling changes no posture and ends no mutation.",
    },
    "turns": {
        "Initiative ties": "They go to the higher Agility, then to heroes. A latecomer rolls on arriving.",
        "Trading actions": "A standard action can be spent as a secondary one. A swift action is free, once "
        "a turn.",
        "Two attacks": "One weapon makes both of a turn’s attacks only if either of them is swift. The two "
        "Bone Fists count as swift. Auxiliary systems, Head Bash and acid spit take the secondary action, "
        "at no penalty.",
        "Every other round": "Not in the round after one in which it was used.",
        "Attacks of opportunity": "Each enemy is offered one in a move, before the mover leaves. It costs no "
        "action. A mover who falls or is knocked prone stops there.",
        "The fallen": "Their turns are skipped, but what would end on them ends.",
        "Twice the same": "A condition that is given again does not stack, and ends at the later of the two "
        "times. It ends at once if whoever gave it is taken out of the fight.",
    },
    "the map": {
        "Squares": "A square is 5 ft, and a diagonal counts as one. Melee reaches one square; other attacks "
        "have no limit unless they list one. The target must be in sight.",
        "Passing": "Conscious enemies block the way. Others can be passed, but nobody shares a square. Half "
        "Speed rounds down. A move goes round threatened squares when it has the distance.",
        "Flanking": "It is measured between the centres of squares, with a conscious ally who is beside the "
        "target. It helps ranged attacks too.",
        "Concealment": "Its penalty applies to everything but melee.",
        "Hidden foes": "They block, threaten and flank nobody until they attack or are hurt. In their turn, "
        "players wait for the Guide.",
        "With no map": "Two combatants are in melee from a melee attack until either moves. Flanking is "
        "granted by overruling, and whoever a line or an explosion catches is picked.",
        "Overruling": "Any circumstance of an attack can be switched before the roll. A player’s switch "
        "waits for the Guide’s word.",
    },
    "recovery and luck": {
        "Exposing": "An attack must hit to expose, and does not exploit its own exposure.",
        "Second Wind": "The Vigor dice without their flat bonus, added after the damage. It is offered when "
        "any loss takes a conscious hero to between −1 and −10.",
        "Luck": "It is offered after the d20, one die for a roll. On attacks and defences, only when it "
        "could turn a miss or a hit.",
        "A new day": "The Guide calls it. It refills HP, Endurance, Fortune and daily uses, and ends "
        "mutations beyond Minor at no cost.",
    },
    "the heroes": {
        "Warbot": "Primary systems have a daily count of their own, and always take the standard action. "
        "Bio-Electric Charge costs no Endurance. A field or a laser is for an ally, not itself.",
        "Mutant": "Out of combat it mutates freely: stability is rolled only as its turns start. "
        "The belt’s heal is a full vigor roll. A Bone Blade’s attack and a charge’s Head Bash are "
        "free, take no penalty, and are not made on the fallen.",
        "Telekinetic": "Tokens build on each other, but +2 replaces +1. A blast has one shape and one "
        "effect at most. A line rolls for the nearest first. Wounding does not stack.",
        "Gunman": "One technique for an attack. Double Tap doubles neither exploit dice nor Target Optics’ "
        "die. Twin Bullet and Explosive Round roll attack and damage once, and exploit dice for each target.",
    },
}

ADDITIONS = {
    "Charge": "The book mentions charging, and gives no rule for it. Ours is under Actions.",
    "Absorption Field": "The book leaves its temporary HP as “x”. We give 5.",
    "Snake’s Unstable form": "The book gives only its rating. We raise the spit to d8.",
    "Explosive Round": "The book gives only its name. It attacks the target and everyone beside it.",
    "Nano-Tech": "The book gives no amount. It is one more exploit die.",
    "Mist and smoke": "Painted on the map, they give partial and complete concealment to whoever is in them.",
    "Checks": "The Guide can call for Body, Agility, Mind or Perception against any DC.",
    "Foes": "The book has none. The bestiary is ours. The Guide finds it under Add foes, and can edit any "
    "stat block.",
}
