-- `concept = any (concept_ids)`, in the words that the indexes of an embedding table understand.
create or replace function _is_among(concept integer, concept_ids integer[], is_shared boolean)
returns boolean
language sql immutable parallel safe
return concept_ids[1] = concept or (is_shared and concept_ids @> array[concept]);
