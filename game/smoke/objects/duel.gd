extends RefCounted
## Makes the object that call files know as "duel".


static func create(services: SmokeServices) -> Object:
	return DuelReferee.new(services.config(), services.rng())
