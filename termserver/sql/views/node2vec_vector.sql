-- Each active concept's place in the graph.
create or replace view node2vec_vector as
select e.release_id, c.code as concept_code, e.embedding, c.name as concept_name, e.model_id
from node2vec_embedding e
join stored_concept c on c.release_id = e.release_id and c.id = any (e.concept_ids)
    and _is_among(c.id, e.concept_ids, e.is_shared)
where e.model_id = any ((select _published_models())::integer[]);
